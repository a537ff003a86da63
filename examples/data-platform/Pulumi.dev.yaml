# The passphrase of this stack is `example`. To deploy, make a stack of your own and set `gcp:project` and `vpnKey`.
encryptionsalt: v1:mIHb+9sqvfg=:v1:hZUVazsTEDqOpEBi:LytaBxPsMSgsfrvywjVgYuhSDh4nlw==
config:
  data-platform:vpnKey:
    secure: v1:c/E7Q5d/U3osefH3:BA28gbhDLwOhLiwr7Yjw5TZuqUNnVt65mRFXrIrr

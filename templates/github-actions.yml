# Plans every pull request, with no cloud account. Save it as .github/workflows/plan.yml, and set the repository
# variables CARGO_PULUMI_GIT and CARGO_PULUMI_REV to the URL and the commit that you install the tool from.
name: Plan

on: pull_request

permissions:
  contents: read

env:
  # The folder of Pulumi.yaml, and the stack to plan.
  PROJECT: .
  STACK: dev

jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95

      - name: Restore the tool
        id: tool
        uses: actions/cache@v4
        with:
          path: ~/.local/cargo-pulumi
          key: cargo-pulumi-${{ runner.os }}-${{ runner.arch }}-${{ vars.CARGO_PULUMI_REV }}

      - name: Build the tool
        if: steps.tool.outputs.cache-hit != 'true'
        env:
          URL: ${{ vars.CARGO_PULUMI_GIT }}
          REV: ${{ vars.CARGO_PULUMI_REV }}
        run: cargo install --locked --git "$URL" --rev "$REV" --root ~/.local/cargo-pulumi cargo-pulumi

      - name: Restore downloads and builds
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/pulumi-rust
            ~/.cargo/registry
          key: plan-${{ runner.os }}-${{ runner.arch }}-1.95-${{ vars.CARGO_PULUMI_REV }}-${{ hashFiles('**/Cargo.lock', '**/sdks.toml') }}
          restore-keys: plan-${{ runner.os }}-${{ runner.arch }}-1.95-${{ vars.CARGO_PULUMI_REV }}-

      - name: Plan
        shell: bash
        run: ~/.local/cargo-pulumi/bin/cargo-pulumi plan "$PROJECT" --stack "$STACK" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

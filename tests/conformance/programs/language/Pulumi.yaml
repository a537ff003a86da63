name: converted-language
runtime: pcl

name: converted-buckets
runtime: pcl

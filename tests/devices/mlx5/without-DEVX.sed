/ cmd ((CREATE|DESTROY)_UCTX|QUERY_HCA_CAP uid=[0-9]+) /d
s/ uid=[0-9]+ / /

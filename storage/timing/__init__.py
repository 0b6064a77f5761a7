"""What unattended crawling keeps: the list of sites, how each has fared, leases and troubles."""

"""The Scrapy project: one spider for every site, its manners, and the item pipeline."""

"""Finding a site's listings from its home page. Nothing here touches the network."""

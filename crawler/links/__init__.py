"""Which links are worth following, and in what order. Nothing here touches the network."""

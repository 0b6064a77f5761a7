"""Four invented sites of an invented city, ひばり野市, for `moyooshi demo`."""

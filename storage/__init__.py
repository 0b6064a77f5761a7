"""The database: pages, sightings and events, and the queries and feeds over them."""

"""The daily deal: four hands that are the same for everyone."""

"""The `/farkle settings` panel: its fields, forms and pages."""

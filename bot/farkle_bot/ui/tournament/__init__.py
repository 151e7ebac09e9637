"""Sign-up sheets, brackets and announcements."""

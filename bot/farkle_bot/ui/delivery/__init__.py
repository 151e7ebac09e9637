"""Gets boards and turn notices to Discord, whatever it does."""

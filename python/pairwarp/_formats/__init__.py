"""Files and text, as rows and records. Nothing here knows what a signature is."""

"""What every stage shares: tags, URLs, styles, the stage protocol and the byte loops."""

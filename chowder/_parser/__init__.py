"""From bytes to balanced events: the decoder, the parts of the scanner, and the balancer."""

import signal

# A background job, as a CI run may be, ignores Ctrl-C, and the commands under test would too.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

import signal

# A background job, as a CI run may be, ignores Ctrl-C, and the commands under test would too.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--start-method",
        choices=["fork", "spawn", "forkserver"],
        help="how the crawls that run in pytest's own process start their workers",
    )


def pytest_configure(config):
    if method := config.getoption("start_method"):
        from chowder.crawl import _workers

        _workers._START_METHOD = method

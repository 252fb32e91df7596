import os

from tests.foundry import faults

COMMANDS = 1000 if os.environ.get("HEADLONG_LONG_TESTS") else 100


def test_no_command_is_lost_in_silence_or_applied_twice(windows, foundries):
    window = windows.open()
    proxy = faults.Proxy(window.live.line.state.port, seed=5)
    try:
        happened = faults.run(window, foundries(faults.world(), proxy.port).open(), proxy, COMMANDS, seed=5)
    finally:
        proxy.close()
    print(happened)
    assert all(happened[fault] for fault in ("cut", "delay", "repeat", "reloads"))
    assert happened["whole"] > 0.8 * COMMANDS

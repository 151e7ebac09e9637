"""A stand-in for Discord on 127.0.0.1, which drives a real bot process. It was never compared with the real one."""

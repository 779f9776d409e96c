"""The ways in and out: Telegram, a terminal chat and the command line. They translate, and decide nothing."""

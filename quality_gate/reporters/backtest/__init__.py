"""The formats of `backtest`."""

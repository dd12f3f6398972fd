"""Plots of runs and of experiments. Each front shows them as SVG."""

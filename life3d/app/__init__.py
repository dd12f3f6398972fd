"""What every front shares: actions, gestures, play, jobs, notices, and the panel and the cards.

A front, such as the Qt window, draws the viewer's frames and the records of `controls.py`, and
sends touches, keys and presses back. It decides nothing. Nothing here needs Qt, VTK or a thread.
"""

"""The rule."""

from life3d.engine.rules.life_like import Rule

__all__ = ["Rule"]

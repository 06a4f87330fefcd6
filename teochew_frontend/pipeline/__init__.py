"""The stages that text passes through: text, normalize, translate, read, sandhi and render."""

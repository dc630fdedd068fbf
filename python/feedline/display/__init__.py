"""Pictures of batches, for notebooks and files."""

from ._sheet import ContactSheet, contact_sheet

__all__ = ["ContactSheet", "contact_sheet"]

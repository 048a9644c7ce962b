"""Our editions as CSV tables, and all that prints: QR codes, sheets and PDFs."""

"""Pictures as plain data, which the window draws with pyqtgraph and reports with matplotlib."""

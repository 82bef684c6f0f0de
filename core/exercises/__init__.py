"""Problems to work by hand, each with its sheet, its solution and its data."""

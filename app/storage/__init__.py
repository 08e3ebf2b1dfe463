"""The database: its tables, its connections and the writer that commits moves."""

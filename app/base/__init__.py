"""What every part needs: the calendar, ids, codes, errors, logs and metrics."""

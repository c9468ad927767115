"""From a click on the field to an order, and what shows of it there."""

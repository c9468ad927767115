"""Moving, spotting, leading and winning: what every battle has besides its shooting."""

"""What outlives the warehouse: scores, generated answers and issued forecasts."""

"""Where people's mean rating lies, given the rater's."""

# A rating, and the 10th and 90th percentiles of people's means; straight lines join the rows. Fitted by quantile
# regression to the shipped model's ratings of the sets rich, chow and eventsrev, each with the same weight.
INTERVALS = [
    [1.0, 1.0, 1.81],
    [2.5, 1.59, 4.91],
    [4.0, 2.02, 6.03],
    [5.5, 2.02, 6.53],
    [7.0, 5.96, 7.0],
]

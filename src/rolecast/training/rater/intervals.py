"""Where people's mean rating lies, given the rater's."""

# A rating, and the 10th and 90th percentiles of people's means; straight lines join the rows. Fitted by quantile
# regression to the shipped model's ratings of the sets rich, chow, eventsrev and pap, each with the same weight.
INTERVALS = [
    [1.0, 1.0, 1.75],
    [2.5, 1.61, 4.12],
    [4.0, 2.13, 5.87],
    [5.5, 3.22, 6.48],
    [7.0, 6.19, 7.0],
]

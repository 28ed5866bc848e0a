"""The tables of Hong, Sayeed & Demberg 2018, for any event model: a file per measure, joined in `report`."""

"""Can Burn Up be broken: tournaments, best replies, perfect play and breakpoints."""

"""Pure folds over events. They apply facts and decide nothing."""

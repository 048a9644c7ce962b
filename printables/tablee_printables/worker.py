"""Does one job for the server: a pickled call comes in, and its result or refusal goes out."""

import os
import pickle
import sys

from tablee_printables.press.unprintable import Unprintable

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # Games in progress come first.
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    job, argument = pickle.load(sys.stdin.buffer)
    try:
        pickle.dump(job(argument), answer)
    except Unprintable as refusal:
        pickle.dump(refusal, answer)

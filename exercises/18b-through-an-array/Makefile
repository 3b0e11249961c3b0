include ../../checker/exercise.mk

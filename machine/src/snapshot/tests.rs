//! Snapshots continue exactly, and bad ones are refused.

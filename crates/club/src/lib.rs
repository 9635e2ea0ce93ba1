//! A group's presets, people, agreements and results for noughts

//! Loads rulesets, sandboxed plugins and saved games for noughts

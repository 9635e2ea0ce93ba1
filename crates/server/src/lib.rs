//! The HTTP server and web page of noughts

"""HTTP and Socket.IO: the API, the pages, and the pushes that keep them alive."""

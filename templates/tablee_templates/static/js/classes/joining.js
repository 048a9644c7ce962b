// Scanning a class's code is the request. Once turned away, a device must ask again by hand.

document.getElementById("knock")?.click();

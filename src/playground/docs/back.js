// Points the link back at the playground as it was left. It runs before Swagger UI, which is slow to load.

document.getElementById("playground")?.setAttribute("href", `./${sessionStorage.getItem("playground") ?? ""}`);

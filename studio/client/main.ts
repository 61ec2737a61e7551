document.body.append("Trocar studio");

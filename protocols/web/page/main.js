import { start } from "./app.js";
import { server } from "./server.js";

start(Promise.resolve(server));

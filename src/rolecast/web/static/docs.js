// The OpenAPI description, as a page.
import { $, element } from "./common.js";

const api = await (await fetch("/openapi.json")).json();

function fields(title, content) {
  const schema = api.components.schemas[content?.["application/json"]?.schema.$ref?.split("/").pop()];
  if (!schema) return "";
  const rows = Object.entries(schema.properties).map(([name, field]) => {
    const type = field.type ?? field.anyOf[0].type ?? "object";
    const need = schema.required?.includes(name) ? "" : `, by default ${JSON.stringify(field.default ?? null)}`;
    const example = field.examples ? ` Example: ${JSON.stringify(field.examples[0])}` : "";
    const cells = [element("code", {}, name), `${type}${need}. ${field.description ?? ""}${example}`];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  });
  return element("table", {}, element("caption", {}, title), ...rows);
}

$("#routes").append(element("p", {}, api.info.description));
for (const [path, { post }] of Object.entries(api.paths)) {
  const query = (post.parameters ?? []).map(({ name, schema }) => `?${name}=${schema.default}`).join("");
  const parts = [element("h2", {}, `POST ${path}${query}`), element("p", {}, post.description)];
  parts.push(fields("Request", post.requestBody.content), fields("Answer", post.responses[200].content));
  $("#routes").append(element("section", { class: "card" }, ...parts));
}

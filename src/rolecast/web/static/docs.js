// The OpenAPI description, as a page.
import { $, element } from "./common.js";

const api = await (await fetch("/openapi.json")).json();
const schemaOf = (body) => api.components.schemas[body?.content?.["application/json"]?.schema.$ref?.split("/").pop()];
const prose = (text) => text.split("`").map((part, place) => (place % 2 ? element("code", {}, part) : part));

function fields(title, schema) {
  if (!schema) return "";
  const rows = Object.entries(schema.properties).map(([name, field]) => {
    const type = field.type ?? field.anyOf?.[0].type ?? "object";
    const need = title === "Answer" || schema.required?.includes(name) ? "" : `, by default ${JSON.stringify(field.default ?? null)}`;
    const cells = [[element("code", {}, name)], prose(`${type}${need}. ${field.description ?? ""}`)];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, ...cell)));
  });
  return element("table", {}, element("caption", {}, title), ...rows);
}

function exampleCall(path, body) {
  const call = `curl ${location.origin}${path}`;
  if (!body) return call;
  if (!schemaOf(body)) return `${call} --data-binary @items.csv`;
  const examples = Object.entries(schemaOf(body).properties).filter(([, field]) => field.examples);
  const json = JSON.stringify(Object.fromEntries(examples.map(([name, field]) => [name, field.examples[0]])));
  return `${call} -H 'Content-Type: application/json' -d '${json}'`;
}

$("#routes").append(...api.info.description.split("\n\n").map((text) => element("p", {}, ...prose(text))));
for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, { parameters = [], description, requestBody, responses }] of Object.entries(methods)) {
    const query = parameters.map(({ name, schema }) => `?${name}=${schema.default}`).join("");
    const parts = [element("h2", {}, `${method.toUpperCase()} ${path}${query}`), element("p", {}, ...prose(description))];
    parts.push(element("pre", {}, exampleCall(path, requestBody)));
    parts.push(fields("Request, as JSON", schemaOf(requestBody)), fields("Answer", schemaOf(responses[200])));
    $("#routes").append(element("section", { class: "card" }, ...parts));
  }
}

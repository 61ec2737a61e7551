// The bundler gives a picture as a data: URL, and a shader as its text.
declare module "*.webp" {
  const url: string;
  export default url;
}

declare module "*.glsl" {
  const source: string;
  export default source;
}

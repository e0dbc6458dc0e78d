// Modules that the build makes from the wasm package (scripts/lib/bundle.mjs).

declare module "generated:glue" {
  /** A fresh copy of wasm-bindgen's glue, which can hold only one instance. */
  export default function glue(): typeof import("bloodstream-core");
}

declare module "generated:blank-pages" {
  const blank: import("bloodstream-core").BlankPages;
  export default blank;
}

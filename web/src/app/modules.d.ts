declare module "css-has-pseudo/browser" {
  export default function follow(document: Document, options: { observedAttributes: string[] }): void;
}

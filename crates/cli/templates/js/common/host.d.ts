declare module "noughts:plugin/host@1.0.0" {
  export function log(text: string): void;
}

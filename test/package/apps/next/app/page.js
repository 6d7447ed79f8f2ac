'use client';
import { useEffect } from 'react';
import { jobs } from '../jobs.js';

export default function Page() {
  useEffect(() => {
    jobs().then((result) => console.log(JSON.stringify(result)));
  }, []);
  return null;
}
